package io.throng.quiz;

import io.throng.model.Disposable;
import io.throng.model.MorpheusActor;
import io.throng.model.Property;
import io.throng.model.Reply;
import io.throng.quiz.Accounts.Order;
import io.throng.quiz.Accounts.Outcome;
import io.throng.quiz.Shop.Receipt;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** A sale or a prize that the database has yet to confirm. It is a private actor with no owner, so no client hears of it. */
final class Payment extends MorpheusActor {
    /** This many of the longest ids fit in one value. A prize for more players is several payments. */
    static final int MAX_PLAYERS = 400;

    final Property<Order> order = recordProperty("order", new Order(new UUID(0, 0), List.of(), 0, Optional.empty()))
            .serverOnly();

    /** The way to answer a buyer. After a takeover the buyer's call has already failed, so the buyer is sent a notice instead. */
    @Disposable
    @Nullable
    Reply<Receipt> reply;

    Payment() {
        ownerOnly();
    }

    void onOutcome(Outcome outcome) {
        Order paid = order.get();
        outcome.accounts()
                .forEach((id, account) -> serverWorld()
                        .connection(id)
                        .flatMap(player -> player.player(Contestant.class))
                        .ifPresent(contestant -> {
                            contestant.apply(account);
                            if (paid.outfit().isPresent() && reply == null) {
                                contestant.notice.call((outcome.isMade()
                                                ? "It suits you. That was %d coins."
                                                : "You need %d coins for that.")
                                        .formatted(paid.coins()));
                            }
                        }));
        if (reply != null) {
            reply.send(new Receipt(outcome.isMade(), paid.coins()));
        }
    }
}
