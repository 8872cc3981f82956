from blockdrop.online.invitation import Invitation, new_code
from tests.support.network import RELAY

CODE = new_code(lambda: "0123456789")
NEW_ROOM = f"room=new&relay={RELAY}"
INVITATION = Invitation(CODE, (RELAY,)).fragment
# These are not given as LINKS, or the monkey would go on from them to a relay that no test has started.
WALKS = [["friends", "play-online", ("your-name", "W" * 30), ("room-code", "12345"), "join"]]
