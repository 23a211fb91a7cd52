"""The computer's side of the Dice Pyramid. Modules with a leading underscore are private."""
