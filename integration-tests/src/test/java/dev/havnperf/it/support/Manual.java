package dev.havnperf.it.support;

import java.io.IOException;
import java.nio.file.Files;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The examples under {@code docs/}, so that tests run what users copy. */
public final class Manual {
  private Manual() {}

  /** The first code block in this language under a second-level heading. */
  public static String example(String page, String heading, String language) throws IOException {
    String text = Files.readString(Jars.projectRoot().resolve("docs").resolve(page));
    Matcher block =
        Pattern.compile(
                "(?ms)^## %s$.*?^```%s\\R(.*?)^```".formatted(Pattern.quote(heading), language))
            .matcher(text);
    if (!block.find()) {
      throw new AssertionError(page + " has no " + language + " example under " + heading);
    }
    return block.group(1);
  }
}
