"""Sending a form as a browser would, with the hidden fields of the page that showed it."""

import re
from html import unescape


def opened(client, url, **filled):
    hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', client.get(url).text)
    return {name: unescape(value) for name, value in hidden} | filled


def said(page):
    return [str(message) for message in page.context["messages"]]
