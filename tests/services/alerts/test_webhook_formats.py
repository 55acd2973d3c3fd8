"""Reading a pasted address, and writing a message. Nothing here opens a connection."""

import json
import re

import pytest

from hemloch.errors import Fatal
from hemloch.model.refusal import Refusal
from hemloch.model.webhooks import Webhook, WebhookState, read_address
from hemloch.runtime.webhooks import WebhookMessage, request_for
from hemloch.settings import WEBHOOK_ORIGINS, Settings

NTFY = "https://ntfy.sh/my-Topic_1"
DISCORD = "https://discord.com/api/webhooks/123/a-B_c"
SLACK = "https://hooks.slack.com/services/T1/B2/xYz"
LINK = "http://192.168.1.5:8000/m/abc"
NAME = "@everyone <!here> <@12> *a* `b` [c](http://d.example) :e: #f &lt;\r\nClick: =?utf-8?q?g?="


def webhook(address):
    service, url = read_address(address, WEBHOOK_ORIGINS)
    return Webhook("", "", service, url, "", "", "en", WebhookState.UNTRIED, 0, 0)


@pytest.mark.parametrize(
    ("pasted", "url"),
    [
        ("my-Topic_1", NTFY), (" /my-Topic_1\n", NTFY), ("ntfy.sh/my-Topic_1/", NTFY),
        ("HTTP://NTFY.SH/my-Topic_1/json?poll=1#top", NTFY), ("ntfy://ntfy.sh/my-Topic_1", NTFY),
        (f"{NTFY}?email=a@b.example&auth=QmVh==", f"{NTFY}?auth=QmVh"),
        (f"<{DISCORD}>.", DISCORD), (f"\u200b“{DISCORD}/slack”", DISCORD),
        ("https://canary.discordapp.com:443/api/v10/webhooks/123/\n a-B_c?wait=false", DISCORD),
        (f"{DISCORD}?wait=true&thread_id=45", f"{DISCORD}?thread_id=45"),
        (f"`{SLACK}?a=b`", SLACK),
    ],
)  # fmt: skip
def test_an_address_is_read_as_people_paste_it(pasted, url):
    assert webhook(pasted).url == url


@pytest.mark.parametrize(
    ("pasted", "why"),
    [
        ("", ""), ("https://ntfy.sh@other.test/a", ""), ("https://other.test\\@ntfy.sh/a", ""),
        ("ftp://ntfy.sh/a", ""), (f"{NTFY}?auth=a%0D%0AHost:b", ""), ("a" * 501, "/long"),
        ("https://ntfy.sh.other.test/a", "/host"), ("https://ntfy.sh:8443/a", "/host"),
        ("my topic", "/ntfy"), ("zoë", "/ntfy"), ("a" * 65, "/ntfy"), ("ntfy.sh", "/ntfy"),
        ("https://ntfy.sh/app", "/ntfy"), ("https://ntfy.sh/a/../v1/account", "/ntfy"),
        ("https://discord.com/channels/1/2", "/discord"), ("https://discord.com/a", "/discord"),
        ("https://discord.com/api/webhooks/123", "/discord"),
        ("https://hooks.slack.com/triggers/T1/2/x", "/slack"),
    ],
)  # fmt: skip
def test_a_wrong_address_is_told_what_is_wrong(pasted, why):
    with pytest.raises(Refusal) as refused:
        webhook(pasted)
    assert refused.value.why == f"bad-webhook{why}"


@pytest.mark.parametrize(
    ("push", "listed", "origins"),
    [
        ("", "", WEBHOOK_ORIGINS), ("none", "", ()), ("push.example", "", ()), ("", "None", ()),
        ("none", "Own.example:443, http://lan:80/", ("https://own.example", "http://lan:80")),
    ],
)  # fmt: skip
def test_a_host_who_has_listed_push_services_gets_no_other_posts_unasked(push, listed, origins):
    env = {"HEMLOCH_PUSH_HOSTS": push, "HEMLOCH_WEBHOOK_HOSTS": listed}
    assert Settings.from_env(env).webhook_origins == origins


@pytest.mark.parametrize("listed", ["*.example.org", "example.org/ntfy", "example.org:70000"])
def test_a_wrong_setting_is_refused(listed):
    with pytest.raises(Fatal, match="HEMLOCH_WEBHOOK_HOSTS"):
        Settings.from_env({"HEMLOCH_WEBHOOK_HOSTS": listed})


def test_a_bare_topic_goes_to_the_first_ntfy():
    origins = "https://discord.com", "http://lan:80", "https://ntfy.sh"
    assert read_address("dusk", origins) == ("ntfy", "http://lan:80/dusk")


def test_only_a_part_of_an_address_is_shown():
    shown = [webhook(it).shown for it in ("abc", f"{NTFY}?auth=QmVh", DISCORD + "d" * 60 + "1234")]
    assert shown == ["ntfy.sh/…", "ntfy.sh/…_1", "discord.com/…1234"]


def posted(address, text=NAME, link=LINK):
    url, body = request_for(webhook(address), WebhookMessage(text, text, link))
    assert not re.search(r"@everyone|http://d|d\.example|:e:|#f|=\?|\\r", json.dumps(body))
    return url, body


def test_ntfy_gets_plain_text_at_its_root():
    url, body = posted(f"{NTFY}?auth=QmVh")
    assert (url, body.pop("title")) == ("https://ntfy.sh/?auth=QmVh", body["message"])
    assert body.pop("message").replace("\u200b", "") == NAME.replace("\r\n", " ")
    assert body == {"topic": "my-Topic_1", "click": LINK}


def test_discord_gets_no_markup_mention_or_preview():
    url, body = posted(f"{DISCORD}?thread_id=45")
    title, text, link = body.pop("content").split("\n")
    assert (url, title, link) == (f"{DISCORD}?thread_id=45&wait=true", f"**{text}**", f"<{LINK}>")
    assert body == {"allowed_mentions": {"parse": []}, "flags": 4}
    assert not set(re.sub(r"\\.", "", text)) & set("\\*_~`|<>[]#@/")
    assert re.sub(r"\\(.)", r"\1", text).replace("\u200b", "") == NAME.replace("\r\n", " ")


def test_slack_gets_no_markup_mention_or_preview():
    url, body = posted(SLACK)
    text, (said, link) = body.pop("text"), (it["text"] for it in body.pop("blocks"))
    assert (url, link["text"]) == (SLACK, f"<{LINK}>")
    assert said == {"type": "plain_text", "text": text, "emoji": False}
    assert ("&lt;!here&gt;" in text, "&amp;lt;" in text, "<" in text) == (True, True, False)
    assert body == {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}


@pytest.mark.parametrize("character", "@&🎃")
def test_the_longest_message_fits_each_service(character):
    text, link = character * 5000, f"https://{'a' * 260}/m/abcdefghjkmn"
    assert len(posted(DISCORD, text, link)[1]["content"].encode("utf-16-le")) <= 2 * 2000
    assert len(posted(SLACK, text, link)[1]["text"]) <= 3000
    assert len(json.dumps(posted(NTFY, text, link)[1], ensure_ascii=False).encode()) <= 4096


def test_an_odd_host_header_gives_no_link():
    assert "here" not in str(posted(SLACK, "Hello", "http://a><!here/m/abc"))
