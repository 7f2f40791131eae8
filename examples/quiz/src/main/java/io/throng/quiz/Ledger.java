package io.throng.quiz;

import static java.util.stream.Collectors.toSet;

import io.throng.model.ArrayProperty;
import io.throng.model.Component;
import io.throng.model.Disposable;
import io.throng.model.NamedTimer;
import io.throng.model.Reply;
import io.throng.quiz.Accounts.Order;
import io.throng.quiz.Accounts.Outcome;
import io.throng.quiz.Shop.Receipt;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import org.slf4j.LoggerFactory;

/**
 * The sales and prizes that are on their way to the database. A crash loses offloaded work, which may or may not have run. So each
 * payment stays in the world until the database has confirmed it, and is sent again until then. Its id keeps it from being made twice.
 */
final class Ledger extends Component {
    private static final int MAX_PAYMENTS = 4096;

    private final ArrayProperty<Optional<Payment>> waiting =
            referenceArrayProperty("waiting", Payment.class, MAX_PAYMENTS).serverOnly();
    private final NamedTimer retry = namedTimer("retry", this::send);
    private final Accounts accounts;

    /** Whether this engine has offloaded some of the payments. */
    @Disposable
    private boolean isSending;

    Ledger(Show show, Accounts accounts) {
        super(show, "ledger");
        this.accounts = accounts;
    }

    /** While the database is far behind, the shop shuts and the next question waits. That leaves room for the open question's prize. */
    boolean hasRoom() {
        return waiting.size() < MAX_PAYMENTS / 2;
    }

    /** The ids of the players whose stored accounts are about to change. */
    Set<String> unsettledPlayers() {
        return payments().stream()
                .flatMap(each -> each.order.get().players().stream())
                .collect(toSet());
    }

    void sell(String player, Outfit outfit, int price, Reply<Receipt> reply) {
        add(List.of(player), price, Optional.of(outfit)).reply = reply;
        send();
    }

    void reward(List<String> players, int coins) {
        for (int first = 0; first < players.size(); first += Payment.MAX_PLAYERS) {
            add(players.subList(first, Math.min(players.size(), first + Payment.MAX_PLAYERS)), coins, Optional.empty());
        }
        send();
    }

    /** Sends all the waiting payments to the database in order, unless some are already on their way. */
    void send() {
        if (isSending || waiting.size() == 0) {
            return;
        }
        List<Payment> payments = payments();
        List<Order> orders = payments.stream().map(each -> each.order.get()).toList();
        isSending = true;
        actor().world()
                .offload(
                        Accounts.QUEUE, () -> accounts.pay(orders), outcomes -> onPaid(payments, outcomes), failure -> {
                            LoggerFactory.getLogger(Ledger.class)
                                    .error("{} payments are waiting for the database", waiting.size(), failure);
                            isSending = false;
                            retry.after(Duration.ofSeconds(1));
                        });
    }

    @Override
    protected void tookOver() {
        send();
    }

    private Payment add(List<String> players, int coins, Optional<Outfit> outfit) {
        var order = new Order(UUID.randomUUID(), players, coins, outfit);
        Payment payment = actor().serverWorld().spawn(Payment.class, spawned -> spawned.order.set(order));
        waiting.add(Optional.of(payment));
        return payment;
    }

    private void onPaid(List<Payment> payments, List<Outcome> outcomes) {
        isSending = false;
        for (int i = 0; i < payments.size(); i++) {
            waiting.remove(0);
            payments.get(i).onOutcome(outcomes.get(i));
            actor().serverWorld().destroy(payments.get(i));
        }
        send();
    }

    private List<Payment> payments() {
        return waiting.asList().stream().map(Optional::orElseThrow).toList();
    }
}
