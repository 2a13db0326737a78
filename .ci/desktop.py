"""For the checks of the real window: a display, real keys and clicks, and the screen read back from its pixels."""

import contextlib
import functools
import os
import subprocess
import tempfile
import time

SANMOKU = [os.path.abspath(os.environ["SANMOKU"])]
if SANMOKU[0].endswith(".exe"):
    SANMOKU.insert(0, "wine")
BORDER, WIDTH, HEIGHT = 2, 256, 192
# By its keycode, since xdotool would press other keys along with the name.
RIGHT_ALT = "108"
BLACK, WHITE = b"\0\0\0", b"\xff\xff\xff"


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, timeout=60).stdout


def wait_until(is_so, what):
    deadline = time.monotonic() + 60
    while not is_so():
        assert time.monotonic() < deadline, f"still waiting for {what}"
        time.sleep(0.05)


@functools.cache
def font():
    """The character that each 8-byte pattern shows."""
    output(*SANMOKU, "run", "--headless", "--dump", "memory")
    with open("memory", "rb") as file:
        rom = file.read()
    kana = {code: chr(0xFF61 + code - 0xA1) for code in range(0xA1, 0xE0)}
    names = kana | {code: chr(code) for code in range(32, 127)}
    names |= dict(zip([0x8F, 0x9C, 0x9D, 0x9E, 0x9F], "█◤◥◣◢"))
    return {rom[code * 8 : code * 8 + 8]: name for code, name in names.items()}


class Window:
    def __init__(self, title, known_by="--name"):
        self.id = output("xdotool", "search", "--sync", known_by, f"^{title}$").split()[0].decode()
        output("xdotool", "windowfocus", "--sync", self.id)

    def keys(self, *names):
        """Taps that are over long before a frame is."""
        output("xdotool", "key", "--delay", "2", *names)

    def type(self, text):
        output("xdotool", "type", "--delay", "12", text)

    def pixels(self):
        """The width and height, and three bytes for each pixel."""
        _, size, _, data = output("import", "-window", self.id, "-depth", "8", "ppm:-").split(b"\n", 3)
        return tuple(map(int, size.split())), data

    def rows(self, zoom):
        """The text on the screen. A cell that is not exactly a character, to the pixel, is `?`."""
        (width, _), data = self.pixels()
        stride = width * 3
        # The screen's border is the first long black run of a row, below a panel-coloured margin.
        start = data.find(BLACK * (WIDTH + 2 * BORDER))
        scale = (len(data) - start - len(data[start:].lstrip(b"\0"))) // 3 // (WIDTH + 2 * BORDER)
        origin, dot = start + BORDER * scale * (stride + 3), scale * zoom

        def cell(column, row):
            pattern = bytearray(8)
            for y in range(8 * dot):
                at = origin + (row * 8 * dot + y) * stride + column * 8 * dot * 3
                line = data[at : at + 8 * dot * 3]
                dots = [line[x * dot * 3 : x * dot * 3 + 3] == WHITE for x in range(8)]
                bits = sum(lit << (7 - x) for x, lit in enumerate(dots))
                is_crisp = line == b"".join((WHITE if lit else BLACK) * dot for lit in dots)
                if not is_crisp or (y % dot and bits != pattern[y // dot]):
                    return "?"
                pattern[y // dot] = bits
            return font().get(bytes(pattern), "?")

        columns, rows = range(WIDTH // 8 // zoom), range(HEIGHT // 8 // zoom)
        return ["".join(cell(column, row) for column in columns).rstrip() for row in rows]

    def expect(self, *wanted):
        """Waits until the screen has these rows, one after another."""
        deadline, wanted = time.monotonic() + 60, list(wanted)
        while True:
            rows = self.rows(1)
            if any(rows[top : top + len(wanted)] == wanted for top in range(len(rows))):
                return
            assert time.monotonic() < deadline, f"wanted {wanted}, but the window shows {rows}"


@contextlib.contextmanager
def started(*command, **options):
    process = subprocess.Popen(command, **options)
    try:
        yield process
    finally:
        process.kill()


@contextlib.contextmanager
def opened(title, *arguments, quit_with="ctrl+q", **options):
    with started(*SANMOKU, *arguments, **options) as process:
        window = Window(title)
        yield window
        window.keys(quit_with)
        assert process.wait(timeout=60) == 0


@contextlib.contextmanager
def desktop():
    """An empty folder to work in, and a display of its own."""
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        server = subprocess.Popen(
            "Xvfb -displayfd 1 -nolisten tcp -noreset -screen 0 1280x800x24".split(),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        try:
            os.environ.pop("WAYLAND_DISPLAY", None)
            os.environ["DISPLAY"] = ":" + server.stdout.readline().decode().strip()
            os.environ.update(SANMOKU_HOME="home", SANMOKU_LANG="en", LC_ALL="C.UTF-8")
            yield
        finally:
            server.terminate()


def type_with_modifiers(window):
    """Pictures, and each kana key."""
    window.keys("F1")
    window.type('?asc("')
    window.keys("alt+8")
    window.type('");asc("')
    window.keys("alt+shift+v")
    window.type('")')
    window.keys("Return")
    window.type('?"')
    for switch in ["ctrl+space", RIGHT_ALT, "ctrl+shift"]:
        window.keys(switch, "k", "a", switch, "a")
    window.keys("Return")
    window.expect("232159", "OK", '?"ｶAｶAｶA', "ｶAｶAｶA", "OK")


def paint_board(window, command):
    """Clicks that are over long before a frame is, a drag and a button, in the editor that `command` runs."""
    # In the window as it opens, a square is 66 pixels wide and a1 is around (84, 87).
    def at(column, row):
        return ["mousemove", "--window", window.id, str(84 + column * 66), str(87 + row * 66)]

    wait_until(lambda: bytes.fromhex("5b9370") * 20 in window.pixels()[1], "the board")
    for column in 0, 2, 4, 6:
        output("xdotool", *at(column, 0), "mousedown", "1", "mouseup", "1")
    # Windows merges the moves that wait in its queue, so the drag takes its time.
    drag = [word for column in (1, 2) for word in [*at(column, 7), "sleep", "1"]]
    output("xdotool", *at(0, 7), "mousedown", "1", *drag, "mouseup", "1")
    # Quit, on the last row beside the board.
    output("xdotool", "mousemove", "--window", window.id, "640", "565", "click", "1")
    report = command.communicate(timeout=60)[0].decode()
    assert "#-#-#-#--------------------wb------bw-------------------###-----b" in report, report
    return report
