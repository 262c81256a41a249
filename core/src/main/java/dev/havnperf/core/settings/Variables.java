package dev.havnperf.core.settings;

import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Expands {@code ${VAR}} and {@code ${VAR:-fallback}} in the values of a file. */
final class Variables {
  private static final Pattern REFERENCE = Pattern.compile("\\$\\{(\\w+)(?::-([^}$]*))?}");

  /** A value names a variable that the environment lacks. */
  static final class UnsetException extends RuntimeException {
    UnsetException(String name) {
      super("the environment has no " + name + "; set it, or write ${" + name + ":-fallback}");
    }
  }

  private final Map<String, String> environment;

  Variables(Map<String, String> environment) {
    this.environment = environment;
  }

  Raw expand(Raw raw) {
    if (raw instanceof Raw.Text text) {
      return new Raw.Text(REFERENCE.matcher(text.text()).replaceAll(this::replacement));
    }
    if (raw instanceof Raw.Items list) {
      return new Raw.Items(list.items().stream().map(this::expand).toList());
    }
    return new Raw.Entries(
        ((Raw.Entries) raw)
            .entries().stream()
                .map(entry -> new Raw.Entry(entry.key(), expand(entry.value())))
                .toList());
  }

  private String replacement(MatchResult reference) {
    String value = environment.get(reference.group(1));
    String fallback = reference.group(2);
    if (fallback != null && (value == null || value.isEmpty())) {
      value = fallback;
    }
    if (value == null) {
      throw new UnsetException(reference.group(1));
    }
    return Matcher.quoteReplacement(value);
  }
}
