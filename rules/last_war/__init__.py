"""The Last War: dice that step up and down a ladder, Hope at the brink, and a whole career between fights."""
