from tests.support.challenges import link_of

LINKS = [link_of().rpartition("#")[2]]
