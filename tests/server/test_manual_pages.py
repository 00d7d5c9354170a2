import re

from webapp.formats import manual


def test_every_picture_in_the_manual_is_served(site):
    pages = "".join(manual.page(name).html for name in manual.page_names())
    sources = re.findall(r'<img src="([^"]+)"', pages)
    assert sources
    for source in sources:
        with site.http.get(f"/manual/{source}") as reply:
            assert (source, reply.status_code, reply.mimetype) == (source, 200, "image/webp")
