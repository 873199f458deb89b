from steelage.cli import main

main()
