from tests.support.tetrio_files import settings_text

FILES = [settings_text(keys={"rotateCCW": ["CONTROLLEFT", "KEYU"]}, irs="hold")]
