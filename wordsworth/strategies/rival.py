import random
from statistics import fmean

from wordsworth._core import NO_LETTER
from wordsworth.engine.beliefs.calls import nearest_type, predict_calls
from wordsworth.engine.beliefs.particle_filter import ParticleFilter, has_competitive
from wordsworth.engine.evaluator import line_graph
from wordsworth.engine.model import Model
from wordsworth.engine.observation import IndexedMove, Observation
from wordsworth.engine.opponents import (
    COMPETITIVE,
    MIDDLE,
    VETERAN,
    OpponentType,
    forsworn_letters,
    turns_against,
)
from wordsworth.engine.search.openings import opening_call
from wordsworth.engine.search.opposed import LATE, OpposedSearch, Utility
from wordsworth.engine.search.shallow import is_early
from wordsworth.engine.store import ModelSpec
from wordsworth.game.lines import lines_of
from wordsworth.game.rules import top_points
from wordsworth.kernels import engine
from wordsworth.kernels.engine import ANY
from wordsworth.strategies.expert import Expert
from wordsworth.validation import real_number

FEWEST_PARTICLES, MOST_PARTICLES = 300, 2000  # between these, one for each rollout
WIN_MARGIN = 0.3  # in top word scores: a lead of this much is worth half of a certain win
# In top word scores, on early moves. It keeps our grid hard to guess, but only the competitive
# values have the lead to pay for that.
TEMPERATURE = 0.015
FORSWORN = 0.5  # in top word scores: against an early call that opens as another type does
RETALIATION, MOST_RETALIATION = 2.8, 2.2  # our spite for each unit of an opponent's


class Rival(Expert):
    """Plays to win: guesses the hidden grids from the calls, and rolls out everyone's game.

    spite: the weight of the opponents' score against its own. It rises against those who are
    spiteful themselves, and 0 makes it an expert.
    seconds, rollouts, threads and model: as for expert.
    """

    def __init__(
        self,
        *,
        seed: int | None = None,
        seconds: float | None = None,
        rollouts: int | None = None,
        threads: int = 1,
        model: ModelSpec = None,
        spite: float = 1,
    ) -> None:
        super().__init__(
            seed=seed, seconds=seconds, rollouts=rollouts, threads=threads, model=model
        )
        self.spite = real_number("spite", spite, 0, 100)
        self._opponent = MIDDLE

    def choose(self, observation: Observation) -> IndexedMove:
        rules = observation.rules
        if rules.players == 1 or self.spite == 0 or not observation.is_in_turn:
            return super().choose(observation)
        model = self.forecaster(observation).model
        if _opens_by_word(observation) and (call := opening_call(observation, model, self.rng)):
            return call
        deadline = self.limits.deadline()
        others = [seat for seat in range(rules.players) if seat != observation.view.seat]
        filters = [self._filter(seat, observation, model) for seat in others]
        has_chosen = self._opponent in COMPETITIVE and has_competitive(model)
        if observation.placed == 0 or not has_chosen:
            self._opponent = choose_competitive(observation, model, self.rng)

        spite = fmean(spite_for(each, self.spite) for each in filters)
        win_margin = WIN_MARGIN * top_points(rules) if observation.empty_cells <= LATE else 0
        beliefs = {each.seat: each.belief for each in filters}
        search = OpposedSearch(
            observation, model, self._opponent, beliefs, Utility(spite, win_margin)
        )
        if not (is_early(observation) and self._opponent in COMPETITIVE):
            return search.best_move(self.limits, deadline, self.rng)
        by_letter = [0.0] * len(rules.alphabet)
        if VETERAN in model:  # or else the types are of the first generation, and open alike
            for letter in forsworn_letters(self._opponent, rules.lexicon):
                by_letter[letter] = -FORSWORN * top_points(rules)
        temperature = TEMPERATURE * top_points(rules)
        return search.best_move(
            self.limits, deadline, self.rng, by_letter=by_letter, temperature=temperature
        )

    def _filter(self, seat: int, observation: Observation, model: Model) -> ParticleFilter:
        rules = observation.rules
        particles = round(max(FEWEST_PARTICLES, min(self.limits.rollouts, MOST_PARTICLES)))

        def make(seed: int) -> ParticleFilter:
            return ParticleFilter(seat, seed, rules, model, particles)

        particle_filter = self.tracker(ParticleFilter, seat, make)
        particle_filter.catch_up(observation)
        return particle_filter


def _opens_by_word(observation: Observation) -> bool:
    rules = observation.rules
    is_hidden_duel = rules.players == 2 and not (rules.open_grids or rules.follow_row)
    is_early_call = observation.is_call and is_early(observation)
    return is_early_call and is_hidden_duel and not line_graph(lines_of(rules))


def spite_for(opponent: ParticleFilter, usual: float) -> float:
    """The weight that one opponent's score gets.

    Between two who both spoil, whoever calls the more useful letters feeds the other, and twice
    the usual spite does best. Against a builder that much throws our own words away.
    """
    # Spite that is aimed at a wrong guess costs us points and them none.
    aimed = usual * (1 + opponent.competitive_chance**3) * opponent.trust
    if opponent.rules.players > 2:  # junk that answers one spoiler hurts us more than the rest
        return aimed
    # But any junk will answer a spoiler, and it may have opened oddly just to spoil our guess.
    retaliation = min(RETALIATION * opponent.spite, MOST_RETALIATION) * opponent.player_chance**0.4
    return max(aimed, min(usual, 1) * retaliation)


def choose_competitive(observation: Observation, model: Model, rng: random.Random) -> OpponentType:
    """The values for a whole game: any at the start, unknown to the others; later, the best fit.

    A model with no league gives the chance type that the others are most like.
    """
    if not has_competitive(model):
        lexicon = observation.rules.lexicon
        return nearest_type(predict_calls(observation.calls_by_others(), lexicon), lexicon)
    if observation.placed == 0:
        return rng.choice(COMPETITIVE)
    return min(COMPETITIVE, key=lambda opponent: _regret(observation, model, opponent))


def _regret(observation: Observation, model: Model, opponent: OpponentType) -> float:
    """How much worse than their own these values think our moves so far."""
    view, regret = observation.view, 0.0
    turns = turns_against(view.rules, view.seat, opponent)
    cells = bytearray([NO_LETTER] * len(observation.cells))
    with model[opponent].borrow() as values:
        for call in view.calls[: observation.placed]:
            position = engine.Position(values, turns, bytes(cells))
            letter = view.rules.alphabet.index(call.letter)
            ranked = position.ranked_moves(letter, ANY, len(cells))
            played = (move for move in ranked if observation.cells[move[1]] == letter)
            value, cell, _ = next(played, ranked[0])  # of like letters, the best placed came first
            regret += ranked[0][0] - value
            cells[cell] = letter
    return regret
