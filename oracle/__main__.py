from oracle.cli.main import main

main()
