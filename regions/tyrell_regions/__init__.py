"""Region actors: their event queues, hosts, supervisor and history."""
