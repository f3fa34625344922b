import pytest

from game.models import User
from tests.admin.test_admin import GAMES, PLAYERS, USERS
from tests.people import superuser

pytestmark = pytest.mark.django_db
GROUPS = "/admin/auth/group/"


@pytest.mark.parametrize("junk", ["9" * 30, "-" + "9" * 30, "\0", "²"], ids=range(4))
def test_junk_for_an_id_is_never_a_server_error(junk):
    boss = superuser()
    boss.raise_request_exception = False
    own, part = f"{USERS}{User.objects.get().pk}/", junk.replace("\0", "%00")
    source = "app_label=game&model_name=seat&field_name=player"
    gets = [f"/admin/r/{part}/1/", *(f"/admin/r/{kind}/{part}/" for kind in range(1, 16))]
    gets += [f"/admin/autocomplete/?{source}&{name}={part}" for name in ("term", "page")]
    gets += [f"{own}history/?p={part}", f"{own}change/?_to_field={part}"]
    fields = dict.fromkeys(("groups", "user_permissions", "permissions"), junk)
    posts = [(path, fields | {"name": "x"}) for path in (f"{own}change/", f"{GROUPS}add/")]
    for base in (GAMES, PLAYERS, USERS, GROUPS):
        gets += [f"{base}{part}/{tail}/" for tail in ("change", "delete", "history", "password")]
        for action in ("delete_selected", "export_csv", "export_records"):
            for extra in ({"index": 0}, {"index": junk}, {"post": "yes", "select_across": 1}):
                posts.append((base, {"action": action, "_selected_action": junk} | extra))
    assert [path for path in gets if boss.get(path).status_code >= 500] == []
    assert [post for post in posts if boss.post(*post).status_code >= 500] == []
