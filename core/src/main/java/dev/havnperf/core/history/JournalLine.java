package dev.havnperf.core.history;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;

/**
 * An entry as a journal holds it: {@code {"type":…,"written":…,"entry":{…}}}.
 *
 * @param written microseconds since 1970; of two lines with one id, the later written wins
 */
public record JournalLine(Entry entry, long written) {
  private static final AtomicLong lastWritten = new AtomicLong();

  /** Stamps an entry later than every other of this JVM, even if the clock was set back. */
  public static JournalLine stamp(Entry entry, Clock clock) {
    long now = micros(clock.instant());
    return new JournalLine(entry, lastWritten.updateAndGet(last -> Math.max(last + 1, now)));
  }

  /** Microseconds since 1970. */
  public static long micros(Instant instant) {
    return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1_000;
  }

  public EntryType type() {
    return EntryType.of(entry.getClass());
  }

  String toJson() {
    return "{\"type\":\""
        + type().label()
        + "\",\"written\":"
        + written
        + ",\"entry\":"
        + Json.write(entry)
        + "}";
  }

  /** Empty for a type that a later release added. */
  static Optional<JournalLine> parse(byte[] line) throws IOException {
    try (JsonParser json = Json.MAPPER.createParser(line)) {
      json.nextToken();
      Optional<EntryType> type = EntryType.labelled(field(json, "type").getText());
      long written = field(json, "written").getLongValue();
      if (type.isEmpty()) {
        return Optional.empty();
      }
      Entry entry = field(json, "entry").readValueAs(type.get().entryClass());
      if (entry == null
          || entry.id() == null
          || entry.at() == null
          || json.nextToken() != JsonToken.END_OBJECT) {
        throw new JsonParseException(json, "incomplete entry");
      }
      return Optional.of(new JournalLine(entry, written));
    }
  }

  private static JsonParser field(JsonParser json, String name) throws IOException {
    if (!name.equals(json.nextFieldName())) {
      throw new JsonParseException(json, "expected the field " + name);
    }
    json.nextToken();
    return json;
  }
}
