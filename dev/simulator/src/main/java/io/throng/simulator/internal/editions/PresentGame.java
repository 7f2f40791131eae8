package io.throng.simulator.internal.editions;

import io.throng.model.Fallback;
import io.throng.model.Limit;
import java.util.List;

/** The version that the server runs. */
public final class PresentGame {
    public enum Hat {
        CROWN,
        @Fallback
        NONE,
        CAP,
        HELMET
    }

    public enum Mood {
        GLAD,
        CALM,
        GRIM
    }

    public record Outfit(
            @Limit(12) String slogan, Hat hat, @Limit(3) List<Hat> spares) {
        @Fallback
        static final Outfit PLAIN = new Outfit("now", Hat.HELMET, List.of(Hat.CROWN));
    }

    public record Order(int serial, int breaks, Outfit outfit) {}

    private PresentGame() {}

    static Edition edition(String version) {
        var hat = new Form.Constants(List.of(Hat.values()), Hat.NONE);
        var outfit = new RecordForm(Outfit.PLAIN, new Form.Text(12), hat, new Form.ListOf(hat, 3));
        return new Edition(
                version,
                hat,
                new Form.Constants(List.of(Mood.values()), null),
                new Form.Range(-20, 120),
                new Form.Text(16),
                5,
                outfit,
                Edition.orderOf(new Order(0, 0, Outfit.PLAIN), outfit));
    }
}
