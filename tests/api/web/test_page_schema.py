from controller.api.web import page_schema


def test_the_pages_lists_and_limits_are_the_servers():
    assert page_schema.SCRIPT.read_text(encoding="utf-8") == page_schema.script()
