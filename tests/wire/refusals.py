"""Discord's error answers."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10004: (404, "Unknown Guild"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10011: (404, "Unknown Role"),
    10014: (404, "Unknown Emoji"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    10063: (404, "Unknown application command"),
    10070: (404, "Unknown Guild Scheduled Event"),
    30008: (400, "Maximum number of emojis reached (2000)"),
    40060: (400, "Interaction has already been acknowledged."),
    40094: (400, "This interaction has hit the maximum number of follow up messages"),
    50001: (403, "Missing Access"),
    50005: (403, "Cannot edit a message authored by another user"),
    50006: (400, "Cannot send an empty message"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50109: (400, "The request body contains invalid JSON."),
    50240: (400, "You cannot remove this app's Entry Point command in a bulk update operation."),
    60003: (403, "Two factor is required for this operation"),
    160006: (400, "Maximum number of active threads reached"),
    200000: (400, "Message was blocked by automatic moderation"),
}
MALFORMED = {50006, 50035, 50109}


class Refusal(Exception):
    def __init__(self, code, reason=""):
        self.code = code
        self.reason = reason
        self.status, self.message = ERRORS[code]

    def payload(self):
        body = {"code": self.code, "message": self.message}
        if self.reason:
            body["errors"] = {"body": {"_errors": [{"code": "BASE_TYPE_INVALID", "message": self.reason}]}}
        return body


def invalid(reason):
    return Refusal(50035, reason)
