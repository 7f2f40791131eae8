import io.throng.model.*;
public class G implements GameMode {
 public static class S extends MorpheusActor { final IntProperty n = intProperty("n",0,1000).persistent(); }
 public void declare(ActorTypes t){ t.gameState(S.class,S::new);} public boolean canBeTakenOver(){return true;} }
