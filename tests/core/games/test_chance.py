from core.games.chance import Chance, commitment

SECRET = bytes(range(32))


def test_the_commitment_is_the_sha256_of_the_secret():
    assert commitment(SECRET) == "630dcd2966c4336691125448bbb25b4ff412a49c732db2c8abc1b8581bd710dd"


def test_a_draw_is_the_hmac_of_its_number_and_the_lucks():
    # From `openssl dgst -sha256 -mac HMAC` over "7:大吉\n4417".
    digest = 0xF94D5CF01CC909480310F98CA485CAAD0C38BCE8B07976B34C07994D114E0340
    chance = Chance.from_lucks(SECRET, ["大吉", "4417"])
    assert chance.draw(7, 2**256) == digest
    assert chance.draw(7, 10_000) == digest % 10_000


def test_a_word_is_as_lucky_however_its_accents_were_typed():
    assert Chance.from_lucks(SECRET, ["ma\u0306\u0301n"]) == Chance.from_lucks(SECRET, ["m\u1eafn"])


def test_a_word_keeps_the_width_of_its_letters():
    assert Chance.from_lucks(SECRET, ["ﾗｯｷｰ７"]).salt == "ﾗｯｷｰ７"


def test_logging_chance_does_not_show_the_secret():
    assert "hidden" not in repr(Chance(b"hidden", "salt"))
