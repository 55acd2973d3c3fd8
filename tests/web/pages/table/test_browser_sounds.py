"""The table's sounds, told apart by the pitch of their notes."""

from playwright.sync_api import expect

from tests.support.table import Player, StoredMatch, first_decision

PICK, MOVE, ALERT, SHORT = [740], [196, 294], [587, 880], [988] * 3
# The test moves the audio clock, so a slow machine changes nothing.
LISTENING = """
  window.notes = [];
  window.seconds = 0;
  Object.defineProperty(BaseAudioContext.prototype, "currentTime", { get: () => seconds });
  OscillatorNode.prototype.start = function () { notes.push(this.frequency.value); };
  OscillatorNode.prototype.stop = () => {};
"""


def heard(page):
    """The notes since the last call. Whatever rang is then over."""
    return page.evaluate("() => { seconds += 10; return notes.splice(0); }")


def test_a_hot_seat_table_is_silent_until_switched_on_and_has_one_sound_an_event(server, new_page):
    page = new_page()
    page.add_init_script(LISTENING)
    player = Player(StoredMatch(server, first_decision("special")[0], "hotseat").open(page, "both"))
    player.press(page.get_by_role("button", name="Pass"))
    player.press(page.locator("#undo"))
    assert heard(page) == []

    page.click("#more-open")
    page.get_by_label("Play sounds").check()
    assert heard(page) == ALERT
    page.reload()
    expect(page.locator("#alert-sound")).to_be_checked()
    player.press(page.get_by_role("button", name="Pass"))
    assert heard(page) == PICK
    seq = player.seq
    player.press(page.locator("#confirm"))
    player.catch_up(seq + 1)
    assert heard(page) == MOVE

    page.evaluate("emit('sound', 'alert'); emit('clock:short', ''); emit('sound', 'move')")
    page.evaluate("emit('sound', 'pick')")
    assert heard(page) == SHORT
