from barsmith_cli.main import main

main()
