class Eager:
    """Claims the longest lane that it can."""

    def choose(self, observation, actions):
        claims = [action for action in actions if action.kind == "claim"]
        if claims:
            return max(claims, key=lambda claim: observation.edition.lanes[claim.lane].length)
        return self.random.choice(actions)
