"""scripts/check-discord: tries on the real Discord what the tests can only try on simulations."""
