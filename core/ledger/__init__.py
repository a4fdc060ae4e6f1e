"""Points, ratings and records, and the audit that checks them."""
