using System.Collections.Generic;  //: walker
using System.Linq;  //: walker
using UnityEngine;
using static System.Math;  //: walker | player | friction | jumper | follower | fixed_step
using static Maths;  //: walker
