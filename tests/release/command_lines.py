"""The command lines that both a release and today's program answer. Between them they use every flag."""

from .stored import RECORDS

GAMES = ("camel-up", "camper-damper", "sasquatch", "bikepacking")

SYNC = "sync --json --no-questions --library library --port PORT"
VISIT = [
    "names --json --port PORT",
    "names Ana 'Mary Jo' Zoë --json --port PORT",
    "names --add 李雷 --json --port PORT",
    "names --remove ana --json --port PORT",
    *(f"push records/{path.name} --json --port PORT" for path in sorted(RECORDS.iterdir())),
    "push records/any-dice.txt --json --library library --port PORT",
    "sets sets.toml --json --port PORT",
    "sets --remove farkle --remove Tokens --json --port PORT",
    "sets --json --port PORT",
    "sets --clear sets.toml --json --port PORT",
    "sets --clear --json --port PORT",
    SYNC,
    "sync --json --all --port PORT",
    "doctor --json --clear-crash --library library --port PORT",
    "names --clear --json --port PORT",
]

_DAYS = ("2025-03-09", "9 March 2025", "2025-03", "March 2025", "2025")
_RECENT = ("yesterday", "30 days ago", "2w", "last week", "this month", "this year", "March", "9 March")
LIBRARY = [
    *(f"{command} --json --library library" for command in ("games", "stats", "export", "show last")),
    *(f"{command} --json --game camel-up --player ana" for command in ("games", "stats", "export")),
    *(
        f"{command} --json --game any-dice --since 2025 --until today"
        for command in ("games", "stats", "export")
    ),
    *(f"games --json --since '{day}' --until '{day}'" for day in _DAYS),
    *(f"games --json --since '{day}'" for day in _RECENT),
    "stats -o out/league.html",
    "stats --output out/league-2.html",
    *("games", "stats", "show last", "export"),
    *(f"export --format {format}" for format in ("csv", "json", "bgstats")),
    "export -o out/games.csv",
    "export --output out/games.json",
    "export --output out/plays.bgsplay",
    "names --game 'typed in' --library library --json Ida - Jo - - -",
    "date 'typed in' 2 2024-02-29 --library library",
    "date 3 unknown",
    "names --rename Ben José --json",
    "names --rename FOX Flo --json",
    "names --rename josé Flo --json",
    "sets --title 2 Yacht --library library --json",
    "sets --check sets.toml --json",
    "games --json",
]

REPLAY = [f"replay records/{game}.txt{flag}" for game in GAMES for flag in ("", " --json")]

ODDS = [
    "odds '1:RG 2:B 3:YP 15:K 16:W' --json",
    "odds 1:RG 2:B 3:YPK 16:W 6:+ 9:- dice=RGBX --json",
    "odds '12:RG 13:BW 14:YP 15:K dice=RYPX' --races 50 --json",
    "odds '1:RG 2:B 3:YP 15:K 16:W dice=RG'",
    "odds records/real-dice.txt --json",
    "odds real-dice --at 6 --library records --json",
]
ADVICE = [
    "hint records/real-dice.txt --json",
    "hint real-dice --at 7 --library records --json",
    "hint records/real-dice.txt --at 7 --all",
    "review records/real-dice.txt --json",
    "review camel-finish-prizes --library records --json",
    *(f"review records/{game}.txt --json" for game in (*GAMES[1:], "any-dice")),
    "review records/sasquatch.txt -o out/review.html",
    "review records/any-dice.txt --output out/review-2.html",
]

_DICE = ("3d6", "d20", "d%", "d00", "2d8 + d4 - 1", "2D20KH", "4d6kl3", "4d6-L", "4d6 -H", "2d6−3", "d1000")
ROLL = [
    *(f"roll {dice} --odds --json" for dice in _DICE),
    *(f"roll {dice} --seed 1 --times 6 --json" for dice in _DICE),
    "roll 100d1000+1000000 --seed 2 --json",
    "roll 20d100kh3 --seed 3 --json",
    "roll 2d6+3",
    "roll 2d20kh --odds",
]

SIMULATE = [
    *(
        f"simulate {game} --players {players} --games 2 --bots {bots} --seed {players} --jobs 1 --json"
        f" --save out/{game}-{players}"
        for game, counts in zip(GAMES, ((3, 8), (2, 5), (2, 8), (3, 10)), strict=True)
        for players, bots in zip(counts, ("sensible,random", "random,random,random,sensible"), strict=True)
    ),
    "simulate camper-damper --games 20 --seed 1 --jobs 1 --json",
    "simulate sasquatch --games 3 --seed 2 --bots random,sensible --fixed-seats --jobs 1"
    " --data deck.toml --json",
    "simulate bikepacking --games 2 --seed 3 --rule spoon=30 --rule to=camp-1 --jobs 1"
    " --data sample.toml --json",
    "simulate camel-up --games 1 --seed 4 --bots random --rule tickets=5-4-3-2 --jobs 1 --json",
    "simulate camper-damper --games 2 --seed 5 --jobs 1",
    "simulate bikepacking --games 1 --seed 6 --late camp-1 --rule to=camp-2 --jobs 1 --json",
    "simulate camel-up --bots leader.py random --games 2 --seed 1 --jobs 1 --json",
]

_TYPED = "1 hint 2 view 1 1 2 1 quit"
_SITTINGS = [
    f"play {game} --players Ana,sensible,random --seed 8 --save left/{game}.txt < {_TYPED}" for game in GAMES
]
# A release plays these, and today's program resumes its files.
LEFT = [
    *_SITTINGS,
    "play bikepacking --bots random,sensible --rule to=camp-2 --seed 8 --save left/day-2.txt <" + " 1" * 70,
]
# With no bot, the deal and the answers decide all. Sasquatch's record shows nothing until the end.
LEFT_BY_PEOPLE = "play sasquatch --players Ana,Ben,Cho --seed 8 --save people.txt <" + " 1" * 12
LEFT_SINCE_0_2 = [
    "play camel-up --players Ana,leader.py,strong --seed 8 --save left/own-bot.txt < 1 quit",
    "play bikepacking --players Ana,random,sensible,Dee --late camp-1 --seed 8 --save left/late.txt < 1 quit",
]
PLAY = [
    *(
        f"play {game} --watch --players 3 --bots random,sensible --seed 7 --save out/{game}.txt"
        for game in GAMES
    ),
    *(line.replace("left/", "out/left-") for line in _SITTINGS),
    "play bikepacking --watch --seed 9 --rule to=camp-1 --data sample.toml --save out/own-board.txt",
    "play bikepacking --watch --seed 9 --rule to=camp-2 --late camp-1 --save out/late.txt",
    "play camel-up --players Ana leader.py random --seed 1 --save out/own-bot.txt < 1 1 quit",
    "play --resume records/real-dice.txt --bots random --seed 1 --save out/resumed.txt < 1 quit",
]

SCRIPT = ["sim --script steps --data device --seed 1", "sim --script keys --seed 1"]

OTHERS = ["--version", "--help"]
# Each fails, and before any port is opened but the one named, which does not exist.
REFUSED = [
    "",
    "no-such-command",
    "games --no-such-flag",
    "replay no-such-file.txt",
    "show no-such-game",
    "date last never",
    "export -o out/games.xlsx",
    "odds 1:RG",
    "simulate camel-up --players 99",
    "play",
    "names --add --port ./no-such-port",
    "push no-such-file.txt --port ./no-such-port",
    "sync --port ./no-such-port",
    "doctor --port ./no-such-port",
    "flash --erase --port ./no-such-port",
    "flash --image no-such-image.bin --port ./no-such-port",
    "table --port ./no-such-port --library library --lan 127.0.0.1 --http-port none --no-browser",
    "hint records/sasquatch.txt",
    "roll 101d6",
    "roll d1001",
    "sets --check records/sasquatch.txt",
    "games --since 03/04/2025",
    "sim --script steps --lan 127.0.0.1 --library library",
    "sim --script records/sasquatch.txt",
    "sim --script steps --serial socket:// --http-port 0 --no-browser",
]
