/// <summary>Runs your own code at a fixed rate, so that it moves the same at any frame rate.</summary>
public class FixedStep {
    public Vector3 Position;
    readonly FixedStepTuning tuning;
    Vector3 before, now, lastInput;
    double ticks;

    public FixedStep(FixedStepTuning tuning, Vector3 start)
        { this.tuning = tuning; Position = before = now = lastInput = start; }

    // YOUR CODE GOES HERE. The input is the target's position, or the stick. For example: at + (input - at) * 0.1f
    protected virtual Vector3 Tick(Vector3 at, Vector3 input, float dt) => at;

    public void Step(Vector3 input, double dt) {
        if (!(dt > 0 && dt < double.PositiveInfinity)) return;
        double frame = System.Math.Min(dt, 1) * tuning.Tick;  // a long pause is dropped
        for (ticks += frame; ticks > 1 - 1e-9; ticks--) {
            float ago = tuning.Follows ? (float)((ticks - 1) / frame) : 0;  // a target is seen as at the tick
            now = Tick(before = now, Vector3.Lerp(input, lastInput, ago), 1 / (float)tuning.Tick);
        }
        Position = tuning.Interpolate ? Vector3.Lerp(before, now, (float)ticks) : now;
        lastInput = input;
    }
}

public class FixedStepTuning { public double Tick; public bool Interpolate, Follows; }
