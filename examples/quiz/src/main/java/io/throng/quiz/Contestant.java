package io.throng.quiz;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.throng.model.BooleanProperty;
import io.throng.model.ClientRpc;
import io.throng.model.Condition;
import io.throng.model.Disposable;
import io.throng.model.IntProperty;
import io.throng.model.Level;
import io.throng.model.MorpheusActor;
import io.throng.model.Move;
import io.throng.model.Movement;
import io.throng.model.MulticastRpc;
import io.throng.model.Property;
import io.throng.quiz.Accounts.Account;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** A player. Everyone sees its name and its outfit, however far away. */
final class Contestant extends MorpheusActor {
    static final double METRES_PER_SECOND = 8;
    static final double EARSHOT_METRES = 10;
    static final int MAX_COINS = 1_000_000;
    private static final int NAME_BYTES = 32;

    record Cheer() {}

    // Only a client uses these. One with graphics would play a sound and show the text instead.
    @Disposable
    int cheersHeard;

    @Disposable
    String lastNotice = "";

    // These two are the server's speed limit. A takeover gives everyone a full allowance.
    // They need that, since they walk on while game time stands still.
    @Disposable
    private double strideMetres;

    @Disposable
    private double lastMoveAt;

    final Movement movement = movement().clientAuthority().vetMove(this::allows);
    final Property<String> name = stringProperty("name", NAME_BYTES).level(Level.BACKGROUND);
    final Property<Outfit> outfit = recordProperty("outfit", Outfit.PLAIN).level(Level.BACKGROUND);
    final IntProperty coins = intProperty("coins", 0, MAX_COINS).only(Condition.OWNER_ONLY);
    final BooleanProperty isOut = booleanProperty("isOut").only(Condition.OWNER_ONLY);
    final BooleanProperty isLeaving = booleanProperty("isLeaving").serverOnly();
    final Shop shop = new Shop(this);

    final MulticastRpc<Cheer> cheer = multicastRpc("cheer", Cheer.class, unused -> cheersHeard++)
            .fromAuthority()
            .within(EARSHOT_METRES)
            .unreliable()
            .limit(1);
    final ClientRpc<String> notice = clientRpc("notice", String.class, text -> lastNotice = text);

    /** As many whole characters of a player's id as fit in a name. */
    static String nameOf(String playerId) {
        CharBuffer id = CharBuffer.wrap(playerId);
        UTF_8.newEncoder().encode(id, ByteBuffer.allocate(NAME_BYTES), true);
        return playerId.substring(0, id.position());
    }

    String playerId() {
        return authoritativeClient().orElseThrow().playerId();
    }

    void apply(Account account) {
        coins.set(account.coins());
        outfit.set(account.outfit());
    }

    /** A contestant who is out can still walk about and watch, but nobody else sees or hears it. */
    void setOut(boolean isNowOut) {
        isOut.set(isNowOut);
        if (isNowOut) {
            serverWorld().hide(this);
        } else {
            serverWorld().show(this);
        }
    }

    /** Allows a little over walking speed, and saves up to a second of it for moves that arrive late. */
    private boolean allows(Move move) {
        double seconds = world().time() - lastMoveAt;
        lastMoveAt = world().time();
        strideMetres = Math.min(METRES_PER_SECOND, strideMetres + 1.1 * METRES_PER_SECOND * seconds);
        boolean isAllowed = move.metres() <= strideMetres;
        strideMetres -= isAllowed ? move.metres() : 0;
        return isAllowed;
    }
}
