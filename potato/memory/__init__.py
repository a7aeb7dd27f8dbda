"""The store, the ledger, recall, forgetting and trauma."""
