package dev.havnperf.analyzer.query;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/** Keeps a few costly answers. Thread-safe; callers wait for each other rather than repeat work. */
final class Memo<K, V> {
  private static final int MAX_KEYS = 16;

  private final Function<K, V> compute;
  private final Map<K, V> answers = new HashMap<>();

  Memo(Function<K, V> compute) {
    this.compute = compute;
  }

  synchronized V get(K key) {
    if (answers.size() >= MAX_KEYS && !answers.containsKey(key)) {
      answers.clear();
    }
    return answers.computeIfAbsent(key, compute);
  }
}
