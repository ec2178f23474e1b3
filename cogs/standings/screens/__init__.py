"""What the boards, the history and the managers' questions show."""
