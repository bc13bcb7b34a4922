"""Play many games at once in Gymnasium: at random, and then as a teacher to imitate would."""

import gymnasium
import numpy

import wordsworth

envs = gymnasium.make_vec("wordsworth.adapters.gymnasium:Wordsworth-v0", num_envs=16)
rng = numpy.random.default_rng(1)


def at_random(observations):
    masks = observations["action_mask"]
    return (masks * (1 + rng.random(masks.shape))).argmax(axis=1)


def as_the_teacher(observations):
    values = wordsworth.move_values(envs.unwrapped.games)
    return numpy.nanargmax(values.reshape(envs.num_envs, -1), axis=1)


for name, policy in (("random moves", at_random), ("the teacher's", as_the_teacher)):
    observations, _ = envs.reset(seed=1)
    for _ in range(25):
        observations, rewards, *_ = envs.step(policy(observations))
    print(f"{name}: {rewards.mean():.1f}")
