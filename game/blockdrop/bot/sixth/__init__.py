"""How the sixth strength weighs a fight. It takes several times as long over a board as the others do."""
