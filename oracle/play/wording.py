"""What the Guide says in every game, and what is said outside any."""

from oracle.content import Wording

wording = Wording("guide")
home_wording = Wording("home")
