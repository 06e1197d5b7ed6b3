"""The commands of the diary: the day's page, its entries, and moving them in and out."""
