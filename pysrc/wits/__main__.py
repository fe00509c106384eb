from wits.cli.main import main

main()
