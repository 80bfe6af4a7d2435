from knobel.cli import main

main()
