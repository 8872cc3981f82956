LINKS = ["rules=league&mode=versus&strength=1&wins=1&pps=4.5&messiness=50&ramps=0"]
WALKS = [["mode-battle", "battle-set-up", "rules-league", ("pps-exact", "4.5"), "strength-6"]]
