"""What finished hands and matches leave behind on a server: boards, figures, ratings and history."""
