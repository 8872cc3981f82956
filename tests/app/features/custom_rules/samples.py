WALKS = [["mode-custom", "custom-set-up", ("name", "W" * 29 + "M"), "keep", "delete-0"]]
