// The address asked for a fight's summary, which a reload shouldn't bring up again.
history.replaceState(history.state, "", location.pathname);
