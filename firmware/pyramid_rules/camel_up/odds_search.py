"""The hot loops of the Camel Up odds, and the layout of the array `m` that they share.

See docs/reference/odds.md.

A camel is a key that sorts as the camels rank: its square, its height, its die's bit and its number.
A move adds one amount to a range of keys. The search goes depth first, with one frame for each roll.

This is viper, which checks no bounds and reads a negative word differently on the board and the unix
port, so no cell is ever negative. It has no `-> None` either, hence each `return 0`.
The loops repeat C10 to C13 and C18, and tests hold them equal to the core.
"""

from ..compat import const, micropython

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import MutableSequence

    ptr8 = MutableSequence[int]
    ptr32 = MutableSequence[int]
else:
    from ..compat import ptr8, ptr32

_RACERS = const(5)
_CAMEL = const(7)  # a key's lowest bits
_GREY_DIE = const(0x100)  # a racer's die is 8 << racer
_ALL_DICE = const(0x1F8)
HEIGHT = const(1 << 9)
GROUND = const(1 << 21)  # heights start midway, since a booed unit goes underneath
SQUARE_SHIFT = const(22)
_WITHIN = const((1 << 22) - 1)
FIRST_SQUARE = const(4)  # space 1: a crazy camel can end three squares before it
_LAST_SQUARE = const(19)
BEYOND = const(23 << 22)  # ahead of every camel, and no die moves it

# A tally has eight cells for each racer: five for leading with each racer second, then one for being last.
LEG = const(0)
SAMPLED_LEG = const(200)
FINISH = const(240)
LAST = const(5)
# How often a roll sets out from each square: at twice the square, plus one if backward. The search
# counts a third of its weight, which is the weight of landing on each of the next three squares.
DEPARTURES = const(280 - 8)
SAMPLED_DEPARTURES = const(312 - 8)
CELLS = const(344)

SEED = const(40)
BUDGET = const(41)  # how many more frames `search` may enter
_LEAF = const(46)  # the camels and movers of a frame, before the leg's last roll
_LEAF_SECOND = const(49)
_LEAF_LEADER = const(50)
LEAF_END = const(51)
ROOT = const(58)

# A frame, from the last racer's key. The racers are sorted, with two zeros below and BEYOND above.
BLACK = const(-4)
_WHITE = const(-3)
_LEADER = const(4)
_MOVER = const(6)  # the crazy camel that a black face moves
_OTHER_MOVER = const(7)  # the one that a white face moves, or BEYOND if it is the same
DICE = const(8)
LEFT = const(9)  # how many dice
SHARE = const(10)  # the weight of one face of one die
RISE = const(11)  # enough to clear any stack. Heights spread threefold with each roll
STEP = const(12)  # where a paused search goes on: four times the mover's cell, plus the pip
LINKS = const(13)  # for each move so far, three bits: whether it touches each of the three before it
TRAIL = const(14)  # the last three moves: a bit for each square that it touched, and its camel << 24
FRAME = const(21)
FRAMES = const(7)

# Each square has a route forward and one backward, whose byte n counts the pips that end ahead of square n.
_LANDINGS = const(24)  # for each pip: twice the square, plus one if underneath
ENDINGS = const(27)  # how many pips end the race
_BACKWARD = const(32)
ROUTE_BYTES = const(20 * 64)

# In how many orders four moves can be made with the same result, by which of their six pairs touch.
# They are copied to the start of the routes, which no square uses.
ORDERS = (
    b"\30\14\14\10\14\10\10\6\14\4\10\4\6\3\5\3\14\4\6\3\10\4\5\3\10\2\5\2\5\2\4\2"
    b"\14\6\4\3\10\5\4\3\4\1\2\1\3\1\2\1\10\3\3\2\6\3\3\2\4\1\2\1\3\1\2\1"
)


@micropython.viper
def _move(m: ptr32, at: int, low: int, landing: int, to: int) -> int:
    """Copy a frame's camels to another, taking the one with the key `low` and its riders to `landing`."""
    high = low | _WITHIN
    shift = (landing >> 1) - (low >> SQUARE_SHIFT) << SQUARE_SHIFT
    shift += m[at + RISE] * (1 - 2 * (landing & 1))
    for cell in range(BLACK, _RACERS):
        key = m[at + cell]
        if key >= low and key <= high:
            key += shift
        cell += to
        while cell > to and m[cell - 1] > key:
            m[cell] = m[cell - 1]
            cell -= 1
        m[cell] = key
    return 0


@micropython.viper
def _choose_crazy(m: ptr32, at: int) -> int:
    """Fill in the frame's movers by C11. Returns 0 if they carry no racer."""
    black = m[at + BLACK]
    white = m[at + _WHITE]
    over_black = over_white = at  # the next racer up the ranking from each
    while m[over_black] < black:
        over_black += 1
    while m[over_white] < white:
        over_white += 1
    carriers = 1 if m[over_black] ^ black <= _WITHIN else 0
    if m[over_white] ^ white <= _WITHIN:
        carriers += 2
    stacked = over_black == over_white and black ^ white <= _WITHIN
    if carriers == 1 or stacked and black > white:
        white = BEYOND
    elif carriers == 2 or stacked:
        black = white
        white = BEYOND
    m[at + _MOVER] = black
    m[at + _OTHER_MOVER] = white
    return carriers


@micropython.viper
def _score(m: ptr32, at: int, tally: int, weight: int) -> int:
    m[tally + (m[at + _LEADER] & _CAMEL) * 8 + (m[at + (_LEADER - 1)] & _CAMEL)] += weight
    m[tally + (m[at] & _CAMEL) * 8 + LAST] += weight
    return 0


@micropython.viper
def _last_two(m: ptr32, routes: ptr8, at: int, low: int, landings: int, orders: int, unit: int) -> int:
    """Make a die's three moves, and score the last roll from how many pips take each unit past its rivals.

    `orders` has five bits for each pip: how many orders of play its move stands for.
    """
    dice = m[at + DICE] & (low ^ _ALL_DICE)
    high = low | _WITHIN
    while orders:
        share = (orders & 31) * unit
        orders >>= 5
        landing = routes[landings]  # as in `_move`, which is too dear to call here
        landings += 1
        if not share:
            continue
        shift = (landing >> 1) - (low >> SQUARE_SHIFT) << SQUARE_SHIFT
        shift = shift - m[at + RISE] if landing & 1 else shift + m[at + RISE]
        cell = at
        for to in range(_LEAF, LEAF_END):
            key = m[cell]
            cell += 1
            if key >= low and key <= high:
                key += shift
            while m[to - 1] > key:
                m[to] = m[to - 1]
                to -= 1
            m[to] = key
        stop = LEAF_END
        if dice & _GREY_DIE:
            black = m[at + BLACK]
            if black >= low and black <= high:
                black += shift
            white = m[at + _WHITE]
            if white >= low and white <= high:
                white += shift
            m[_LEAF + BLACK] = black
            m[_LEAF + _WHITE] = white
            key = m[_LEAF_LEADER]
            if (black < key or white < key) and int(_choose_crazy(m, _LEAF)):
                stop = _LEAF + _OTHER_MOVER + 1
            else:  # no face of the grey die changes the ranking
                m[(key & _CAMEL) * 8 + (m[_LEAF_SECOND] & _CAMEL)] += share * 6
                m[(m[_LEAF] & _CAMEL) * 8 + LAST] += share * 6
                m[(black >> SQUARE_SHIFT) * 2 + (DEPARTURES + 1)] += share
                m[(white >> SQUARE_SHIFT) * 2 + (DEPARTURES + 1)] += share
        for bottom in range(_LEAF, stop):
            key = m[bottom]
            if not key & dice:
                continue
            route = (key >> SQUARE_SHIFT) * 64
            weight = share + share
            if bottom > _LEAF_LEADER:
                route += _BACKWARD
                if m[_LEAF + _OTHER_MOVER] != BEYOND:
                    weight = share
                bottom = _LEAF
                while m[bottom] < key:
                    bottom += 1
            m[DEPARTURES + (route >> 5)] += weight
            top = bottom
            key |= _WITHIN
            while m[top + 1] <= key:
                top += 1
            racer = m[top] & _CAMEL
            rival = m[bottom - 1 if top == _LEAF_LEADER else _LEAF_LEADER]
            first = routes[route + (rival >> SQUARE_SHIFT)]
            if first:
                m[racer * 8 + ((m[top - 1] if top > bottom else rival) & _CAMEL)] += first * weight
            if first < 3:
                pair = (rival & _CAMEL) * 8
                rival = m[_LEAF_SECOND if top < _LEAF_SECOND else bottom + _LEAF_SECOND - top - 1]
                placed = routes[route + (rival >> SQUARE_SHIFT)]
                m[pair + racer] += (placed - first) * weight
                m[pair + (rival & _CAMEL)] += (3 - placed) * weight
            rival = m[_LEAF if bottom > _LEAF else top + 1]
            escaped = routes[route + (rival >> SQUARE_SHIFT)]
            m[(rival & _CAMEL) * 8 + LAST] += escaped * weight
            if escaped < 3:
                m[(m[bottom] & _CAMEL) * 8 + LAST] += (3 - escaped) * weight
    return 0


@micropython.viper
def search(m: ptr32, routes: ptr8, at: int) -> int:
    """Score every roll from a frame. Returns 0 if the budget ran out; the same call then goes on."""
    if not m[BUDGET]:
        return 0
    m[BUDGET] -= 1
    child = at + FRAME
    dice = m[at + DICE]
    left = m[at + LEFT] - 1
    share = m[at + SHARE]
    next_share = share // (6 * left)
    history = m[at + LINKS]
    weight = share * routes[history & 31 | history >> 1 & 32]
    one_back = m[at + TRAIL]
    two_back = m[at + (TRAIL + 1)]
    three_back = m[at + (TRAIL + 2)]
    carriers = int(_choose_crazy(m, at)) if dice & _GREY_DIE else 0
    first_pip = m[at + STEP] & 3
    for cell in range(m[at + STEP] >> 2, DICE):
        key = m[at + cell]
        if not key & dice:
            continue
        route = (key >> SQUARE_SHIFT) * 64
        origins = 1 << (key >> SQUARE_SHIFT)
        faces = 2
        pips = 3
        if cell > _LEADER:
            route += _BACKWARD
            origins = 1 << (m[at + BLACK] >> SQUARE_SHIFT) | 1 << (m[at + _WHITE] >> SQUARE_SHIFT)
            if m[at + _OTHER_MOVER] != BEYOND:
                faces = 1
        departures = weight * faces
        if cell > _LEADER and not carriers and not origins & (1 << FIRST_SQUARE + 3) - 1:
            faces = 6  # no racer moves and the race goes on, so the first mover's first face stands for all
            pips = _OTHER_MOVER - cell
        die = (key & _CAMEL) << 24
        going_on = 3 - routes[route + ENDINGS]
        orders = 0
        for pip in range(first_pip, pips):
            landing = routes[route + _LANDINGS + pip]
            if pip >= going_on or left == 1:
                _move(m, at, key, landing, child)
                _score(m, child, LEG, weight * faces)
                continue
            # Moves that touch no common square commute: follow only the order with the lowest die first.
            touched = origins | 1 << (landing >> 1)
            links = history * 8
            if touched & one_back:
                links += 1
            elif one_back > die:
                continue
            if touched & two_back:
                links += 2
            elif two_back > die and not links & 1:
                continue
            if touched & three_back:
                links += 4
            elif three_back > die and not links & 3:
                continue
            if left == 2:
                orders += routes[links & 31 | links >> 1 & 32] << pip * 5
                continue
            _move(m, at, key, landing, child)
            m[child + DICE] = dice & (key ^ _ALL_DICE)
            m[child + LEFT] = left
            m[child + SHARE] = next_share * faces
            m[child + LINKS] = links
            m[child + TRAIL] = touched | die
            m[child + (TRAIL + 1)] = one_back
            m[child + (TRAIL + 2)] = two_back
            if not int(search(m, routes, child)):
                m[at + STEP] = cell * 4 + pip
                return 0
        m[DEPARTURES + (route >> 5)] += departures
        first_pip = 0
        if orders:
            _last_two(m, routes, at, key, route + _LANDINGS, orders, next_share * faces)
    m[at + STEP] = 0
    return 1


@micropython.viper
def _play_out(m: ptr32, routes: ptr8, to_the_finish: int) -> int:
    """Roll at random from the root, and score the leg and perhaps the race."""
    seed = m[SEED]
    dice = m[ROOT + DICE]
    left = m[ROOT + LEFT]
    at = ROOT
    first_leg = running = True
    while True:
        to = ROOT + 2 * FRAME
        while running and left > 1:
            seed = (seed & 0x7FFF) * 32760 + (seed >> 15)  # multiply with carry; the period is about 2**29
            cell = seed & 7
            face = (seed >> 3 & 0xFFF) * 3 >> 11
            way = 1
            if cell == _MOVER and dice & _GREY_DIE:
                _choose_crazy(m, at)
                cell += face & 1 if m[at + _OTHER_MOVER] != BEYOND else 0
                way = -1
            elif cell > _LEADER or not m[at + cell] & dice:
                continue
            key = m[at + cell]
            dice &= key ^ _ALL_DICE
            square = key >> SQUARE_SHIFT
            if first_leg:  # after it, the tiles have gone back (C17)
                route = square * 64 + (way & _BACKWARD)
                landing = routes[route + _LANDINGS + (face >> 1)]
                m[SAMPLED_DEPARTURES + (route >> 5)] += 1
            else:
                landing = (square + way * ((face >> 1) + 1)) * 2
            _move(m, at, key, landing, to)
            running = landing >= FIRST_SQUARE * 2 and landing <= _LAST_SQUARE * 2 + 1
            at = to
            to += FRAME
            left -= 1
        m[SEED] = seed
        if first_leg:
            _score(m, at, SAMPLED_LEG, 1)
        if not to_the_finish:
            return 0
        if not running:
            return int(_score(m, at, FINISH, 1))
        for cell in range(BLACK, _RACERS):  # heights have room for one leg only, so number them afresh
            key = m[at + cell]
            if key:
                height = GROUND
                for other in range(at + BLACK, at + _RACERS):
                    if m[other] < key:
                        height += HEIGHT
                m[ROOT + FRAME + cell] = key - (key & _WITHIN + 1 - HEIGHT) + height
        at = ROOT + FRAME
        first_leg = False
        dice = _ALL_DICE
        left = 6


@micropython.viper
def sample(m: ptr32, routes: ptr8, to_the_finish: int, count: int) -> int:
    for _ in range(count):
        _play_out(m, routes, to_the_finish)
    return 0


@micropython.viper
def chart(routes: ptr8, cheering: int, booing: int) -> int:
    """Fill in the routes, given a bit for each square with a tile."""
    for route in range(FIRST_SQUARE * 64, ROUTE_BYTES, _BACKWARD):
        way = -1 if route & _BACKWARD else 1
        for cell in range(route, route + _BACKWARD):
            routes[cell] = 0
        for pip in range(3):
            square = (route >> 6) + way * (pip + 1)
            under = booing >> square & 1
            square += way * ((cheering >> square & 1) - under)
            routes[route + _LANDINGS + pip] = square * 2 + under
            if square < FIRST_SQUARE or square > _LAST_SQUARE:
                routes[route + ENDINGS] += 1
            for cell in range(route, route + square + 1 - under):
                routes[cell] += 1
    return 0
