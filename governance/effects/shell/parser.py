"""Reads shell commands into a tree, in one pass and so in linear time."""

import re
from typing import Final

from governance.effects.scope import Report
from governance.effects.shell import nodes
from governance.effects.shell.nodes import Assignment, Block, Node, Piece, Redirect, Template, Text, Token
from governance.effects.shell.scanner import Scanner
from governance.effects.words import Word

_END: Final = r"(?=[ \t\n|&;()<>]|\Z)"
_BLANKS: Final = re.compile(r"(?:[ \t]+|\\\n)*+(?:#[^\n]*)?")
_KEYWORD: Final = re.compile(
    rf"(?:if|then|elif|else|fi|for|select|while|until|do|done|case|esac|in|function|time|coproc|[{{}}!]|\[\[|\]\]){_END}"
)
_PLAIN_RUN: Final = re.compile(r"""(?:(?:[^\s|&;()<>'"\\$`*?\[{#]++)(?:[ \t]++|(?=[\n|&;)]|\Z)))++""")
_REDIRECT: Final = re.compile(r"([0-9]*)(<<<|<<-|<<|<>|<&|>&|>>|>\||[<>](?!\())|(&>>?)")
_ASSIGNMENT: Final = re.compile(r"([A-Za-z_][A-Za-z0-9_]*)(\+?=|\[)")
_CLOSERS: Final = frozenset({"then", "elif", "else", "fi", "do", "done", "esac", "}"})
_DECLARERS: Final = tuple(Word(name) for name in ("export", "local", "declare", "typeset", "readonly"))


def parse(text: str, report: Report) -> Node:
    """Raises `Unreadable`."""
    report.spend(len(text) // 4)
    parser = _Parser(text, report)
    if "\0" in text:
        parser.fail("It holds a NUL character.")
    tree = parser.block()
    if parser.position < len(text):
        parser.fail()
    return tree


class _Parser(Scanner):
    _heredocs: tuple[tuple[Redirect, str, bool], ...] = ()
    """Those whose text starts on the next line, each with its delimiter and whether it is quoted."""
    _substitutions = 0

    def nested(self, text: str) -> Node:
        return parse(text, self.report)

    def substitution(self) -> Node:
        start, waiting, self._heredocs = self.position, self._heredocs, ()
        self._substitutions += 1
        body = self.block()
        self._substitutions -= 1
        if self._heredocs or (waiting and "\n" in self.text[start : self.position]):
            self.fail("Shells differ on where the text of this heredoc starts.")
        self._heredocs = waiting
        self._expect(")")
        return body

    def block(self) -> Node:
        text, items = self.text, []
        self.report.descend()
        while True:
            self._skip_lines()
            start = self.position
            if start >= len(text) or text[start] in ");" or self._keyword() in _CLOSERS:
                break
            item = self._chain()
            if text.startswith("&", self.position):
                self.position += 1
                item = nodes.Background(text[start : self.position], item)
            elif text.startswith(";", self.position) and not text.startswith((";;", ";&"), self.position):
                self.position += 1
            elif text[self.position : self.position + 1] not in "\n);" and self._keyword() not in _CLOSERS:
                self.fail()
            items.append(item)
        self.report.depth -= 1
        return items[0] if len(items) == 1 else Block(items)

    def _chain(self) -> Node:
        links = [("", self._pipeline())]
        while (operator := self.text[self.position : self.position + 2]) in ("&&", "||"):
            self.position += 2
            self._skip_lines()
            links.append((operator, self._pipeline()))
        return links[0][1] if len(links) == 1 else nodes.Chain(links)

    def _pipeline(self) -> Node:
        text, prefixed = self.text, False
        # With a flag other than -p, `time` is left to the rule for the program of that name.
        while self._keyword() in ("!", "time") and (
            prefix := re.compile(r"!|time(?:[ \t]+-p(?=\s))?+(?![ \t]*-)").match(text, self.position)
        ):
            self.position, prefixed = prefix.end(), True
            self._skip()
        stages = [self._command()]
        while text.startswith("|", self.position) and not text.startswith("||", self.position):
            if text.startswith("|&", self.position):
                self.position += 1
                stages[-1] = Block([stages[-1], Block([])])
            self.position += 1
            self._skip_lines()
            stages.append(self._command())
        node = stages[0] if len(stages) == 1 else nodes.Pipeline(stages)
        return Block([node]) if prefixed else node

    def _command(self) -> Node:
        start, keyword = self.position, self._keyword()
        if keyword == "function":
            self._expect(keyword)
            return self._definition(self.word(), start)
        if not self.text.startswith("(", start) and keyword in ("", "time"):
            return self._simple()
        body = self._compound(keyword)
        redirects: list[Redirect] = []
        self._skip()
        while self._redirect(redirects):
            self._skip()
        return nodes.Redirected(self.text[start : self.position].strip(), body, redirects) if redirects else body

    def _compound(self, keyword: str) -> Node:
        start = self.position
        if self.text.startswith("((", start):
            return self._arithmetic_command()
        self._expect(keyword or "(")
        match keyword:
            case "":
                return nodes.Subshell(self._block_until(")"))
            case "{":
                return Block([self._block_until("}")])
            case "if":
                return self._if()
            case "while" | "until":
                return nodes.Loop(Block([self._block_until("do"), nodes.Choice([self._block_until("done")])]))
            case "for":
                return self._for(start)
            case "case":
                return self._case(start)
            case "[[":
                return self._test(start)
            case _:
                self.position = start
                self.fail()
        return None

    def _arithmetic_command(self) -> Node:
        start = self.position
        self.position += 2
        pieces = self.arithmetic()
        source = self.text[start : self.position]
        return nodes.Words(source, [Template(source, (nodes.Arithmetic(source, pieces),))])

    def _if(self) -> Node:
        condition, parts = self._block_until("then"), [self.block()]
        while (keyword := self._keyword()) in ("elif", "else"):
            self._expect(keyword)
            parts += [self._block_until("then"), self.block()] if keyword == "elif" else [self.block()]
        self._expect("fi")
        return Block([condition, nodes.Choice(parts)])

    def _for(self, start: int) -> Node:
        self._skip()
        if self.text.startswith("((", self.position):
            header = self._arithmetic_command()
            return Block([header, nodes.Loop(Block([self._do(), header]))])
        name = self._required_word()
        if not isinstance(name, Word):
            self.fail()
        items: list[Token] = [Template('"$@"', (nodes.Parameter("$@", True, "@"),))]
        self._skip_lines()
        if self._keyword() == "in":
            self._expect("in")
            items = self._words()
        return nodes.For(self.text[start : self.position].strip(), name.text, items, self._do())

    def _do(self) -> Node:
        self._skip()
        self.position += self.text.startswith(";", self.position)
        self._skip_lines()
        self._expect("do")
        return self._block_until("done")

    def _case(self, start: int) -> Node:
        subject = self._required_word()
        source, parts = self.text[start : self.position], []
        self._skip_lines()
        self._expect("in")
        self._skip_lines()
        while self._keyword() != "esac":
            self.position += self.text.startswith("(", self.position)
            patterns = [self._required_word()]
            while self.text.startswith("|", self.position):
                self.position += 1
                patterns.append(self._required_word())
            self._expect(")")
            parts += [nodes.Words(source, patterns), self.block()]
            if ending := re.compile(";;&|;;|;&").match(self.text, self.position):
                self.position = ending.end()
            elif self._keyword() != "esac":
                self.fail()
            self._skip_lines()
        self._expect("esac")
        return Block([nodes.Words(source, [subject]), nodes.Choice(parts)])

    def _test(self, start: int) -> Node:
        tokens: list[Token] = []
        open_parentheses = 0
        while True:
            # In a regular expression, neither `#` nor `]]` between parentheses means what it does elsewhere.
            gap = re.compile(r"(?:[ \t]|\\\n|&&|\||[()]|[<>](?![(\\]))*+").match(self.text, self.position)
            assert gap
            self.position = gap.end()
            open_parentheses += gap[0].count("(") - gap[0].count(")")
            if self._keyword() == "]]" and not open_parentheses:
                self._expect("]]")
                return nodes.Words(self.text[start : self.position], tokens)
            if self.text.startswith(("#", "]]"), self.position) or (token := self.word()) is None:
                self.fail()
            tokens.append(token)

    def _definition(self, name: Token | None, start: int) -> Node:
        if parentheses := re.compile(r"[ \t]*\([ \t]*\)").match(self.text, self.position):
            self.position = parentheses.end()
        self._skip_lines()
        if not isinstance(name, Word) or not self.text.startswith(("{", "("), self.position):
            self.fail()
        if not re.compile(rf"(function[ \t]+)?{re.escape(name.text)}[\s(]").match(self.text, start):
            self.fail()
        body = self._command()
        return nodes.Definition(name.text, self.text[start : self.position].strip(), body)

    def _simple(self) -> Node:
        text, start = self.text, self.position
        words: list[Token] = []
        assignments: list[Assignment] = []
        redirects: list[Redirect] = []
        end = start
        while self.position < len(text) and text[self.position] not in "\n|;)":
            before = self.position
            if not words and (found := _ASSIGNMENT.match(text, before)):
                assignments.append(self._assignment(found))
            elif not self._redirect(redirects):
                if redirects and redirects[-1].operator[0] == "&" and text[before] != "&":
                    self.fail("Shells differ on words that follow `&>`.")
                if not self._add_words(words):
                    break
            end = self.position
            self._skip()
        if text.startswith("(", self.position) and len(words) == 1 and not (assignments or redirects):
            return self._definition(words[0], start)
        if end == start:
            self.fail()
        return nodes.Simple(text[start:end].rstrip(" \t"), words, assignments, redirects)

    def _add_words(self, words: list[Token]) -> bool:
        text, start = self.text, self.position
        if run := _PLAIN_RUN.match(text, start):
            self.position = run.end()
            words += map(Word, run[0].split())
            return True
        if (token := self.word()) is None:
            return False
        source = text[start : self.position]
        # These would turn into a keyword, an assignment or a redirect that names its descriptor.
        if "\\\n" in source and (not words or text.startswith(("<", ">"), self.position)):
            joined = source.replace("\\\n", "")
            if words or joined.isdigit() or _KEYWORD.match(joined) or _ASSIGNMENT.match(joined):
                self.fail("A line is continued in the middle of a word.")
        if source.startswith("{") and text.startswith(("<", ">"), self.position):
            self.fail()
        if words and words[0] in _DECLARERS and isinstance(token, Template) and _ASSIGNMENT.match(source):
            token = Template(source, tuple(map(_as_quoted, token.pieces)))
        words.append(token)
        return True

    def _assignment(self, found: re.Match[str]) -> Assignment:
        if found[2] == "[":
            self.fail()
        self.position = found.end()
        if not self.text.startswith("(", self.position):
            return Assignment(found[1], (self.word() or Word(""),), found[2] == "=")
        self.position += 1
        values: list[Token] = []
        while more := self._words(across_lines=True):
            values += more
        self._expect(")")
        subscripted = any(isinstance(value, Template) and value.source.startswith("[") for value in values)
        if subscripted or self.text[self.position : self.position + 1] not in " \t\n;&|)":
            self.fail()
        return Assignment(found[1], tuple(values), False)

    def _redirect(self, redirects: list[Redirect]) -> bool:
        if not (found := _REDIRECT.match(self.text, self.position)):
            return False
        self.position = found.end()
        self._skip()
        start = self.position
        redirect = Redirect(found[1] or "", found[2] or found[3], self.word() or self.fail())
        if redirect.operator in ("<<", "<<-"):
            source = self.text[start : self.position]
            if not isinstance(redirect.target, Word) or re.search(r"[$\n]", source):
                self.fail("The delimiter of a heredoc must be a plain word.")
            self._heredocs += ((redirect, redirect.target.text, source != redirect.target.text),)
            self.report.spend(len(self._heredocs))
            redirect.target = Word("")
        redirects.append(redirect)
        return True

    def _read_heredoc(self, redirect: Redirect, delimiter: str, quoted: bool) -> None:
        lines = []
        pattern = re.compile(r"([^\n]*)\n?" if quoted else r"((?:[^\n\\]|\\.?)*+)\n?", re.DOTALL)
        while self.position < len(self.text) and (found := pattern.match(self.text, self.position)):
            self.position = found.end()
            line = found[1].replace("\\\n", "")
            line = line.lstrip("\t") if redirect.operator == "<<-" else line
            if line == delimiter and "\n" not in found[1]:
                break
            last_line = found[1].rpartition("\n")[2].lstrip("\t")
            closes_early = self._substitutions and line.startswith(delimiter)
            if closes_early or ("\n" in found[1] and delimiter in (line, last_line)):
                self.fail("Shells differ on where this heredoc ends.")
            lines.append(line + "\n")
        body = "".join(lines)
        pieces: list[Piece] = [Text("", True)]
        if not quoted:
            self.report.spend(len(body) // 4)
            _Parser(body, self.report).quoted(pieces, "")
        redirect.target = Word(body) if quoted else Template(body, tuple(pieces))

    def _words(self, *, across_lines: bool = False) -> list[Token]:
        words = []
        self._skip_lines() if across_lines else self._skip()
        while (token := self.word()) is not None:
            words.append(token)
            self._skip()
        return words

    def _required_word(self) -> Token:
        self._skip()
        token = self.word() or self.fail()
        self._skip()
        return token

    def _block_until(self, closer: str) -> Node:
        body = self.block()
        self._expect(closer)
        return body

    def _keyword(self) -> str:
        found = _KEYWORD.match(self.text, self.position)
        return found[0] if found else ""

    def _expect(self, token: str) -> None:
        if not (self.text.startswith(token, self.position) if token in "()" else self._keyword() == token):
            self.fail()
        self.position += len(token)
        if token == "function":
            self._skip()

    def _skip(self) -> None:
        if self.text[self.position : self.position + 1] in " \t\\#" and (
            gap := _BLANKS.match(self.text, self.position)
        ):
            self.position = gap.end()

    def _skip_lines(self) -> None:
        self._skip()
        while self.text.startswith("\n", self.position):
            self.position += 1
            waiting, self._heredocs = self._heredocs, ()
            for heredoc in waiting:
                self._read_heredoc(*heredoc)
            self._skip()


def _as_quoted(piece: Piece) -> Piece:
    """The value in `export NAME=$value` is not split."""
    return piece if isinstance(piece, Text | nodes.Arithmetic) else piece._replace(quoted=True)
