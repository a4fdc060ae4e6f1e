"""Remakes the font and each game's sprites: `python -m core.pictures.make_art`.

Needs `npm`, `cairosvg` (CairoSVG) and `pyftsubset` (fontTools) on the PATH.
"""

import json
import shutil
import subprocess
import tomllib
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from core.pictures.lettering import ART, FONT

ICON_PACKAGE = "@iconify-json/game-icons@1.2.4"
FONT_PACKAGE = "@expo-google-fonts/noto-sans-jp@0.4.3"
SPRITE_SIZE = 512
# Each game lists its sprites, with the package's name for each or an outline of its own.
ICONS: dict[Path, str | dict[str, str]] = {
    listing.with_name("art") / f"{name}.png": source
    for listing in sorted(Path(__file__).parents[1].glob("games/*/pictures/icons.toml"))
    for name, source in tomllib.loads(listing.read_text()).items()
}
# Latin with Vietnamese, Greek, Cyrillic, punctuation, the minus sign, kana.
RANGES = "20-7E,A0-24F,1E00-1EFF,370-4FF,2010-2027,2212,3000-30FF"
# Common in Japanese names, but outside JIS level 1.
NAME_KANJI = (
    "髙﨑邊邉齋齊澤濱廣國眞惠榮壽櫻龍嶋嶌條冨萬與實將德黑瀨會圓藏關淺澁靜驛豐禮彌曉"
    "翔凛凜颯莉昊昴晟暉煌燿澪洸滉漣珈琥珀瑶瑛璃皓眸穰笙絆綺羚翠脩茉莱菫萠蕾遙"
    "頌魁麒黎侑倖凰凉勁奎崚彗惺捺晏晄晨梛梓椰檸檬毬汰洵渚燎玻祐祢稟紗紬絢胡舜苺詢諄逞"
)


def unpack(package: str, folder: Path) -> Path:
    folder.mkdir()
    subprocess.run(["npm", "pack", "--silent", package], cwd=folder, check=True)
    subprocess.run(["tar", "xzf", next(folder.glob("*.tgz"))], cwd=folder, check=True)
    return folder / "package"


def make_sprites(package: Path) -> None:
    icons = json.loads((package / "icons.json").read_text())["icons"]
    for file, source in ICONS.items():
        if isinstance(source, str):
            grid, body = 512, icons[source]["body"]
        else:
            grid, body = 24, f'<path fill-rule="evenodd" d="{source["outline"]}"/>'
        svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {grid} {grid}">{body}</svg>'
        command = ["cairosvg", "-", "-f", "png", "--output-width", str(SPRITE_SIZE)]
        png = subprocess.check_output(command, input=svg.encode())
        Image.open(BytesIO(png)).getchannel("A").save(file, optimize=True)


def jis_level_1() -> str:
    """Row 1 (punctuation) and rows 16 to 47 (kanji) of JIS X 0208."""
    characters = []
    for row in (1, *range(16, 48)):
        for cell in range(1, 95):
            with suppress(UnicodeDecodeError):
                characters.append(bytes((0xA0 + row, 0xA0 + cell)).decode("euc_jp"))
    return "".join(characters)


def make_font(package: Path) -> None:
    command = [
        "pyftsubset",
        str(package / "700Bold" / "NotoSansJP_700Bold.ttf"),
        f"--unicodes={RANGES}",
        f"--text={jis_level_1()}{NAME_KANJI}",
        "--layout-features=",
        "--no-hinting",
        "--notdef-outline",
        "--name-IDs=*",
        f"--output-file={FONT}",
    ]
    subprocess.run(command, check=True)
    shutil.copyfile(package / "LICENSE_FONT", ART / "OFL.txt")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        make_sprites(unpack(ICON_PACKAGE, Path(scratch, "icons")))
        make_font(unpack(FONT_PACKAGE, Path(scratch, "font")))
