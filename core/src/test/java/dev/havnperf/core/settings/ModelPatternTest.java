package dev.havnperf.core.settings;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;

class ModelPatternTest {
  @Property(seed = "11", tries = 2000)
  void agreesWithTheRegularExpression(
      @ForAll @Chars({'a', 'B', '.', '*', '?'}) @StringLength(max = 6) String glob,
      @ForAll @Chars({'A', 'b', '.'}) @StringLength(max = 6) String model) {
    String regex = "(?i)" + glob.replace(".", "\\.").replace("?", ".").replace("*", ".*");

    assertThat(new ModelPattern(glob).matches(model)).isEqualTo(model.matches(regex));
  }

  @Test
  void thePatternThatSpellsOutMostWins() {
    PatternMap<String> aliases =
        Settings.of(Map.of("model_aliases", "*=any,gold.*=gold,gold.a*=star,gold.a=exact"))
            .get(Setting.MODEL_ALIASES);

    assertThat(aliases.find("gold.a")).contains("exact");
    assertThat(aliases.find("gold.b")).contains("gold");
    assertThat(aliases.find("silver.a")).contains("any");
  }
}
