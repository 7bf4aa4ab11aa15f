from markdown_it import MarkdownIt

from tests.problems import AWKWARD


def test_labels_stay_text_in_every_format(run):
    page, notes, newick, labels = (
        run("solve", "-", "--format", form, "--k", 2, typed=AWKWARD)[1]
        for form in ("html", "markdown", "newick", "labels")
    )
    assert "<script>alert" not in page and "&lt;script&gt;alert" in page
    rendered = MarkdownIt("gfm-like").render(notes)
    assert "<script>" not in rendered and "<em>" not in rendered and ">*a|b* `c`</t" in rendered
    assert "'=1+1 it''s':" in newick
    assert "'=1+1 it's,2" in labels
