"""The PettingZoo environment, which docs/pettingzoo.md describes. It needs an extra."""
