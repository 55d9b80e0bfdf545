"""The smaller games: each one's unit form, file and reference page. docs/adding-a-game.md describes the parts."""
