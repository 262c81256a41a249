package dev.havnperf.agent.hook;

/** A method of DuckDB's that calls a hook. Woven code cannot name our types, so it has a number. */
public interface WovenMethod {
  String methodName();

  int ordinal();
}
