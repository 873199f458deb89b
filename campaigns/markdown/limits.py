"""Bounds on the work of parsing and the size of its result. A little Markdown can ask for a great deal of both."""

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

MAX_STEPS = 60_000
"""A step is a token made or a rule tried. The longest page of prose takes a quarter of these."""
MAX_DEPTH = 40


class TooComplex(Exception):
    pass


class ParsingBudget:
    """The work that one text may cost. The parser finds it under "budget" in its `env`."""

    def __init__(self, length: int) -> None:
        self.steps, self.characters = min(MAX_STEPS, 2000 + 5 * length), 20_000 + 8 * length
        self.tokens = 0

    def spend(self, steps: int) -> None:
        self.steps -= steps
        if self.steps < 0:
            raise TooComplex

    def check_size(self, characters: int) -> None:
        if characters > self.characters:
            raise TooComplex


def limits_plugin(parser: MarkdownIt) -> None:
    """Enforce the budget with rules that match nothing and come first, to see every step. Add it last."""
    # The parser would silently drop what is nested deeper than its own limit.
    parser.options["maxNesting"] = MAX_DEPTH + 5
    chains = ["paragraph", "reference", "blockquote", "list"]
    parser.block.ruler.before(parser.block.ruler.get_all_rules()[0], "limits", _block_step, {"alt": chains})
    parser.inline.ruler.before("text", "limits", _inline_step)
    skip_token = parser.inline.skipToken

    def counted_skip(state: StateInline) -> None:
        # What has been looked ahead at before is skipped without trying any rule, but from every bracket again.
        state.env["budget"].spend(1)
        skip_token(state)

    parser.inline.skipToken = counted_skip  # type: ignore[method-assign]
    parser.core.ruler.push("limits", _check_addresses)


def _block_step(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    budget: ParsingBudget = state.env["budget"]
    made, budget.tokens = len(state.tokens) - budget.tokens, len(state.tokens)
    # A quotation has been read ahead to its end, and may be again from each of its lines.
    is_quotation = not silent and made and state.tokens[-1].type == "blockquote_open"
    budget.spend(1 + made + (end - line if is_quotation else 0))
    if state.level > MAX_DEPTH:
        raise TooComplex
    return False


def _inline_step(state: StateInline, silent: bool) -> bool:
    # Looking ahead for the end of a link is done again from each bracket that encloses it.
    state.env["budget"].spend(5 if silent else 1)
    return False


def _check_addresses(state: StateCore) -> None:
    """Count references' addresses and titles, which are written out again wherever they are used."""
    inline = (token for block in state.tokens for token in block.children or ())
    state.env["budget"].check_size(sum(len(str(value)) for token in inline for value in token.attrs.values()))
