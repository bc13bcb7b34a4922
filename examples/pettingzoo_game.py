"""One game of random moves in the PettingZoo environment."""

from wordsworth.adapters.pettingzoo import env

table = env()
table.reset(seed=1)
for agent in table.agent_iter():
    observation, reward, over, _, info = table.last()
    if over:
        print(agent, "reward", reward, "score", info["score"])
    table.step(None if over else table.action_space(agent).sample(observation["action_mask"]))
