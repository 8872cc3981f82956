from blockdrop.fumen import Page, encode

FUMEN_COMMENT = "The T goes here"
FUMEN = encode([Page(["XXXX......", "XXX...XXXX", "XXXX.XXXXX"], FUMEN_COMMENT), Page(["XXXX......"])])
FILES = [FUMEN]
WALKS = [["train", "practice", "menu", ("cheese-exact", "5"), ("apm-exact", "30"), "resume"]]
