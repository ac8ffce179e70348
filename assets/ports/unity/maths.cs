using System.Collections.Generic;  //: walker
using System.Linq;  //: walker
using UnityEngine;
using static System.Math;  //: walker | player | friction | jumper | follower
using static Maths;  //: walker
