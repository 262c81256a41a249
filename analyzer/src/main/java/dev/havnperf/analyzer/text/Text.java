package dev.havnperf.analyzer.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A styled piece of one line. Immutable. Control characters are spelt out on the way in, so that no
 * model name, SQL or error can move the cursor, forge a line or reverse the text around it.
 */
public final class Text {
  private record Span(Style style, String text) {}

  private final List<Span> spans;

  private Text(List<Span> spans) {
    this.spans = spans;
  }

  /** Joins parts, each a {@code Text} or any other value. Null reads as unknown. */
  public static Text of(@Nullable Object... parts) {
    return join(Style.PLAIN, parts);
  }

  static Text join(Style style, @Nullable Object[] parts) {
    List<Span> spans = new ArrayList<>();
    for (Object part : parts) {
      if (part instanceof Text text) {
        text.spans.forEach(s -> spans.add(s.style == Style.PLAIN ? new Span(style, s.text) : s));
      } else {
        spans.add(new Span(style, part == null ? Units.UNKNOWN : harmless(part.toString())));
      }
    }
    return new Text(spans);
  }

  /** One line that is safe to print: breaks and tabs become spaces, other controls are spelt. */
  public static String harmless(String text) {
    StringBuilder safe = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '\n' || c == '\r' || c == '\t' || c == 0x2028 || c == 0x2029) {
        safe.append(' ');
      } else if (isControl(c)) {
        safe.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
      } else {
        safe.append(c);
      }
    }
    return safe.toString();
  }

  /** Whether a terminal would act on a character: the C0 and C1 sets, and direction overrides. */
  public static boolean isControl(int c) {
    return Character.isISOControl(c)
        || (c >= 0x202a && c <= 0x202e)
        || (c >= 0x2066 && c <= 0x2069);
  }

  /** The terminal cells that it takes. */
  public int width() {
    int width = 0;
    for (Span span : spans) {
      width += span.text.codePoints().map(Text::cells).sum();
    }
    return width;
  }

  /** At most this wide, ending in an ellipsis where something was cut. */
  public Text cut(int maxWidth) {
    if (width() <= maxWidth) {
      return this;
    }
    List<Span> kept = new ArrayList<>();
    int room = maxWidth - 1;
    for (Span span : spans) {
      int end = 0;
      while (end < span.text.length() && cells(span.text.codePointAt(end)) <= room) {
        room -= cells(span.text.codePointAt(end));
        end = span.text.offsetByCodePoints(end, 1);
      }
      boolean last = end < span.text.length();
      kept.add(new Span(span.style, span.text.substring(0, end) + (last ? "…" : "")));
      if (last) {
        break;
      }
    }
    return new Text(kept);
  }

  /** Breaks it at spaces into lines of at most this width; a longer word stays whole. */
  List<Text> wrap(int maxWidth) {
    List<Text> lines = new ArrayList<>();
    List<Span> line = new ArrayList<>();
    int used = 0;
    for (Text word : words()) {
      if (used > 0 && used + word.toString().stripTrailing().length() > maxWidth) {
        lines.add(new Text(line));
        line = new ArrayList<>();
        used = 0;
      }
      line.addAll(word.spans);
      used += word.width();
    }
    lines.add(new Text(line));
    return lines;
  }

  /** Each word with the space after it. Text in the accent style is to be copied, and is one. */
  private List<Text> words() {
    List<Text> words = new ArrayList<>();
    List<Span> word = new ArrayList<>();
    for (Span span : spans) {
      String[] pieces =
          span.style == Style.ACCENT ? new String[] {span.text} : span.text.split("(?<= )", -1);
      for (String piece : pieces) {
        word.add(new Span(span.style, piece));
        if (piece.endsWith(" ")) {
          words.add(new Text(word));
          word = new ArrayList<>();
        }
      }
    }
    words.add(new Text(word));
    return words;
  }

  String render(boolean colour) {
    StringBuilder rendered = new StringBuilder();
    spans.forEach(span -> rendered.append(colour ? span.style.paint(span.text) : span.text));
    return rendered.toString();
  }

  /** None for a combining mark, two for East Asian scripts and emoji. */
  private static int cells(int c) {
    if (c < 0x300) {
      return 1;
    }
    int type = Character.getType(c);
    if (type == Character.NON_SPACING_MARK || type == Character.FORMAT) {
      return 0;
    }
    boolean wide =
        (c >= 0x1100 && c <= 0x115f)
            || (c >= 0x2e80 && c <= 0xa4cf)
            || (c >= 0xac00 && c <= 0xd7a3)
            || (c >= 0xf900 && c <= 0xfaff)
            || (c >= 0xff00 && c <= 0xff60)
            || (c >= 0x1f300 && c <= 0x1faff)
            || (c >= 0x20000 && c <= 0x3fffd);
    return wide ? 2 : 1;
  }

  /** The text without its styles. */
  @Override
  public String toString() {
    return render(false);
  }
}
