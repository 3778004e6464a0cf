from fogwalk.labs.course import lab_class
from fogwalk.runs.code.review import review
from fogwalk.runs.edited import model_source


def edit(model, *swaps, extra=""):
    """Sources in which each old text of the swaps (old, new, old, new...) is replaced."""
    source = model_source(model)
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert source.count(old) == 1, old
        source = source.replace(old, new)
    return {model: source + extra}


def reviewed(lab_id, sources, **values):
    return review(lab_class(lab_id), values, sources)


def line_with(sources, text):
    (source,) = sources.values()
    return next(number for number, line in enumerate(source.splitlines(), 1) if text in line)
